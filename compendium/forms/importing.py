from dataclasses import dataclass
from pathlib import PurePath
from typing import Self

from django import forms
from django.core import signing

from common.forms import Ticked, Typed
from compendium.importing import Format, check_size
from compendium.reading import Options
from rules.values import Value, refuse

_FORMATS: dict[str, Format] = {".csv": "csv", ".tsv": "csv", ".xlsx": "xlsx", ".xlsm": "xlsx", ".json": "pack"}
_NOT_READ = {".xls", ".ods", ".numbers", ".pdf", ".doc", ".docx"}
_SALT = "compendium.import"


@dataclass(frozen=True)
class Source:
    data: bytes
    format: Format
    is_pasted: bool = False

    def sealed(self) -> str:
        """Return the file as a signed string.

        The preview page carries it, so that the server keeps nothing until the user agrees.
        """
        return signing.dumps([self.data.decode("latin-1"), self.format, self.is_pasted], salt=_SALT, compress=True)

    @classmethod
    def unsealed(cls, token: str) -> Self:
        try:
            text, *rest = signing.loads(token, salt=_SALT)
        except signing.BadSignature:
            refuse("stale_preview", "This preview is damaged. Paste the list or choose the file again.")
        return cls(text.encode("latin-1"), *rest)


class ImportForm(forms.Form):
    text = forms.CharField(
        label="Paste a list",
        required=False,
        strip=False,
        widget=forms.Textarea({"class": "paste", "placeholder": "Iron Hide\nPassive\n+6 Soak.\n#Defense"}),
        help_text="The whole official Talents page, Markdown from your notes or a chat, or cells from a spreadsheet.",
    )
    file = forms.FileField(
        label="Or choose a file",
        required=False,
        widget=forms.FileInput({"accept": ",".join([*_FORMATS, ".txt", ".md", ".markdown"])}),
        help_text="Talents, gear or stat blocks as CSV, xlsx, Markdown or plain text; or a pack.",
    )

    def clean(self) -> None:
        if self.errors:
            return
        text, upload = self.cleaned_data["text"], self.cleaned_data["file"]
        if bool(text.strip()) == bool(upload):
            raise forms.ValidationError(f"Paste a list or choose a file{', but not both' if upload else ''}.")
        if upload and (suffix := PurePath(upload.name).suffix.lower()) in _NOT_READ:
            self.add_error("file", f"A {suffix} file cannot be read. Paste its text, or save it as CSV or xlsx.")

    def source(self) -> Source:
        if upload := self.cleaned_data["file"]:
            read_as = _FORMATS.get(PurePath(upload.name).suffix.lower(), "text")
            check_size(upload.size, read_as)
            return Source(upload.read(), read_as)
        return Source(self.cleaned_data["text"].encode(), "text", is_pasted=True)


class Preview(Value):
    """The fields that the import preview's form posts."""

    # `Source.sealed`, and the Options that the preview was drawn with, as JSON.
    source: Typed = ""
    options: Typed = ""
    encoding: Typed | None = None
    holds: Typed | None = None
    guessed_holds: Typed | None = None
    # One of each for every column: its heading, what we took it for, and what the user says that it is.
    heading: tuple[Typed, ...] = ()
    guess: tuple[Typed, ...] = ()
    column: tuple[Typed, ...] = ()
    leave_out: tuple[Typed, ...] = ()
    # The row to open for correcting; the row that was open, and its cells.
    correct: Typed | None = None
    corrected: Typed = ""
    cell: dict[str, Typed] = {}
    # Suggested modifiers, each as its place and its Talent's key.
    accept: tuple[Typed, ...] = ()
    accept_all: Ticked = False

    def revised_options(self) -> Options:
        """Return the import's options, updated with the changes made on the form."""
        earlier = Options.model_validate_json(self.options or "{}")
        # The lists show our own guesses, so only a choice that differs from one is the user's.
        columns = zip(self.heading, self.guess, self.column, strict=False)
        return Options.model_validate(
            {
                "encoding": earlier.encoding if self.encoding is None else self.encoding,
                "holds": earlier.holds if self.holds == self.guessed_holds else self.holds,
                "columns": earlier.columns | {heading: field for heading, guess, field in columns if field != guess},
                "left_out": self.leave_out,
                "corrections": earlier.corrections | ({self.corrected: self.cell} if self.cell else {}),
            }
        )
