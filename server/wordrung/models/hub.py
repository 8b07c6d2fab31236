"""Finding a language model that the user names, in a folder or on the hub."""

from importlib.util import find_spec
from pathlib import Path

from wordrung.errors import ModelUnavailableError, WordrungError
from wordrung.home import cached_file, replacing
from wordrung.models.download import Progress, reason_of

SUGGESTED = (
    (72, "Qwen/Qwen2.5-32B-Instruct"),
    (36, "Qwen/Qwen2.5-14B-Instruct"),
    (20, "Qwen/Qwen2.5-7B-Instruct"),
    (11, "Qwen/Qwen3-4B-Instruct-2507"),
    (0, "Qwen/Qwen2.5-1.5B-Instruct"),
)
"""By GB of GPU memory. All are Apache-2.0, ungated, and answer without a thinking phase."""

_FILES = ["*.safetensors", "*.json", "*.jinja", "*.model", "*.txt"]
_NOT_NEEDED = ["*/*"]


def has_llm_extra() -> bool:
    return all(map(find_spec, ("torch", "transformers", "diskcache")))


def require_llm_extra() -> None:
    if not has_llm_extra():
        raise WordrungError('this needs the llm extra: in the checkout, run pip install ".[llm]"')


def suggested_model() -> str:
    import torch

    memory = torch.cuda.mem_get_info()[1] if torch.cuda.is_available() else 0
    if torch.backends.mps.is_available():
        memory = torch.mps.recommended_max_memory()
    return next(name for least, name in SUGGESTED if memory / 2**30 >= least)


def model_folder(name: str, progress: Progress) -> Path:
    """Downloads the model if need be, and says first how large it is."""
    if (folder := Path(name).expanduser()).is_dir():
        return folder
    receipt = cached_file(f"model-{'--'.join(Path(name).parts[-2:])}.txt")
    if (
        receipt.is_file()
        and (folder := Path(receipt.read_text("utf-8"))).joinpath("config.json").exists()
    ):
        return folder
    from huggingface_hub import snapshot_download

    try:
        planned = snapshot_download(
            name, allow_patterns=_FILES, ignore_patterns=_NOT_NEEDED, dry_run=True
        )
        if size := sum(file.file_size or 0 for file in planned if file.will_download):
            progress(f"Downloading {name} ({size / 1e9:.2f} GB)", None)
        folder = Path(snapshot_download(name, allow_patterns=_FILES, ignore_patterns=_NOT_NEEDED))
    except Exception as error:  # the hub client raises its own errors, httpx's and the system's
        raise ModelUnavailableError(
            f"{name} is no folder, and could not be downloaded ({reason_of(error)})"
        ) from error
    with replacing(receipt) as partial:
        partial.write_text(str(folder), "utf-8")
    return folder
