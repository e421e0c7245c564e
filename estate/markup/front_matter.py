"""The head of a working copy."""

from estate.files.yaml import Schema


class FrontMatter(Schema):
    title: str
    description: str = ""
