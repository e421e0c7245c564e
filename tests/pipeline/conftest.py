from ..models.llama import llama
from ..models.scripted import scripted
from ..sources.conftest import loopback_is_public, site
from .small import owner, server

__all__ = ["llama", "loopback_is_public", "owner", "scripted", "server", "site"]
