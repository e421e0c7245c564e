from .llama import llama
from .scripted import scripted

__all__ = ["llama", "scripted"]
