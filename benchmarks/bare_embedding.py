"""The least that embeds one text with the product's model: `python bare_embedding.py FOLDER TEXT`."""

import os
import sys
from collections.abc import Callable


def load(folder: str) -> Callable[[str], object]:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import numpy as np
    import onnxruntime
    from tokenizers import Tokenizer

    tokenizer, options = Tokenizer.from_file(f"{folder}/tokenizer.json"), onnxruntime.SessionOptions()
    tokenizer.padding, options.intra_op_num_threads = None, 1
    compiled = tokenizer.compile()
    session = onnxruntime.InferenceSession(f"{folder}/onnx/model_quantized.onnx", options)

    def embed(text: str) -> object:
        ids = np.array([compiled.encode(text).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return session.run(None, inputs)[0][0].mean(axis=0)

    return embed


if __name__ == "__main__":
    load(sys.argv[1])(sys.argv[2])
