"""Where the sentence model's files are, and fetching them. This is the product's only network request."""

import os
from pathlib import Path

from platformdirs import user_data_path

from rulewright.ontology.errors import Place, refuse

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
TOKENIZER, WEIGHTS = "tokenizer.json", "onnx/model_quantized.onnx"
SETTING = "RULEWRIGHT_MODEL"


def model_folder() -> Path:
    return Path(os.environ.get(SETTING) or user_data_path("rulewright") / "all-MiniLM-L6-v2").expanduser()


def has_model() -> bool:
    return all(os.path.isfile(model_folder() / name) for name in (TOKENIZER, WEIGHTS))


def fetch_model(*, again: bool = False) -> None:
    """Download the files into `model_folder`, with a progress bar on a terminal."""
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    from huggingface_hub import hf_hub_download

    try:
        for name in (TOKENIZER, WEIGHTS):
            hf_hub_download(REPOSITORY, name, local_dir=model_folder(), force_download=again, token=False)
    except Exception as error:  # The client passes on the errors of whichever HTTP library its version uses.
        cause = str(error.__cause__ or error).partition("\n")[0]
        hint = f"everything still works, on words alone. Try again later, or set {SETTING} to a copy's folder"
        raise refuse(
            "no-model", f"{REPOSITORY} could not be fetched: {cause}", Place(str(model_folder())), hint
        ) from error
