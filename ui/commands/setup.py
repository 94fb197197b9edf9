"""`rulewright setup`."""

from rulewright.queries.retrieval.embedding import encoder
from rulewright.queries.retrieval.model_files import REPOSITORY, fetch_model, has_model, model_folder
from rulewright.ui.console import options
from rulewright.ui.console.terminal import say, say_json


def command(as_json: options.Json = False) -> None:
    """Fetch the small model (23 MB) that finds clauses by meaning. Nothing else uses the network.

    It goes in your data folder, or in the folder that RULEWRIGHT_MODEL names.

    Example: rulewright setup
    """
    if not encoder():
        say(f"Fetching {REPOSITORY} from Hugging Face.", error=True)
        fetch_model(again=has_model())
    if as_json:
        say_json({"model": REPOSITORY, "folder": model_folder()})
    else:
        say(f"The model is in {model_folder()}.")
