"""The stages that a remote model can do. Whatever it replies is checked here, never mended."""
