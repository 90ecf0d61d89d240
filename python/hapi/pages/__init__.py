"""Self-contained HTML pages. They hold no script and fetch nothing, and every value in them is escaped."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from hapi.errors import HapiError
from hapi.output import SYNTHETIC_NOTICE, written_whole


def write_page(path: Path, template: str, **values: Any) -> None:
    # Any other ending could be a slip that replaces the database or a nurse's workbook.
    if path.suffix.lower() not in (".html", ".htm"):
        raise HapiError(f"{path} is no name for a page. Give one that ends in .html.")
    environment = Environment(
        loader=PackageLoader("hapi", "pages"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["sentence"] = lambda text: text[:1].upper() + text[1:]
    page = environment.get_template(template).render(synthetic_notice=SYNTHETIC_NOTICE, **values)
    with written_whole(path.expanduser()) as partial:
        partial.write_text(page, encoding="utf-8")
