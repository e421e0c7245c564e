"""Reading a whole snapshot, and supplying a saved copy of a page that cannot be fetched."""

from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.utils import secure_filename

from estate.domain.errors import InputError
from estate.pipeline import decisions, dossiers
from estate.pipeline.snapshots import supply_copy
from estate.review.desk import decided, typed, visit
from estate.review.pages.articles import entry

pages = Blueprint("sources", __name__)


@pages.get("/snapshots/<name>")
def snapshot(name: str) -> str:
    found, reading = dossiers.snapshot(visit().estate, request.args.get("source", ""), name)
    start, end = (request.args.get(edge, 0, type=int) for edge in ("start", "end"))
    return render_template("snapshot.html", snapshot=found, reading=reading, start=start, end=end)


@pages.post("/articles/<topic>/saved-copy")
def saved_copy(topic: str) -> ResponseReturnValue:
    upload, url = request.files["file"], typed("source")
    by = decided(entry(topic).id, "supplied a saved copy", note=url)
    # Its ending gives its format, and the rest may have to serve as its title.
    given = PurePosixPath(upload.filename or "")
    name = f"{secure_filename(given.stem)[:100] or 'copy'}.{secure_filename(given.suffix)[:10]}"
    with TemporaryDirectory() as folder:
        upload.save(file := Path(folder, name))
        try:
            supply_copy(visit().estate, url, file)
        except InputError as error:
            raise InputError(str(error).replace(str(file), given.name)) from error
    decisions.record(visit().estate, by)
    flash(f"Your copy is recorded as a saved copy of {url}. The writer can use it now.")
    return redirect(url_for("articles.article", topic=topic), 303)
