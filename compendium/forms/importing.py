from dataclasses import dataclass
from pathlib import PurePath
from typing import Self

from django import forms
from django.core import signing
from django.http import QueryDict

from compendium.importing import Format, check_size
from compendium.reading import Options
from rules.values import refuse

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


def options_from(form: QueryDict) -> Options:
    """How the preview's form asks for the list to be read: as before, with whatever was changed on it."""
    earlier = Options.model_validate_json(form.get("options") or "{}")
    # The lists show our own guesses, so only a choice that differs from one is the user's.
    columns = zip(form.getlist("heading"), form.getlist("guess"), form.getlist("column"), strict=False)
    chosen = {heading: field for heading, guess, field in columns if field != guess}
    holds = form.get("holds") if form.get("holds") != form.get("guessed_holds") else earlier.holds
    cells = {name.removeprefix("cell."): form[name] for name in form if name.startswith("cell.")}
    return Options.model_validate(
        {
            "encoding": form.get("encoding", earlier.encoding),
            "holds": holds,
            "columns": earlier.columns | chosen,
            "left_out": form.getlist("leave_out"),
            "corrections": earlier.corrections | ({form.get("corrected", ""): cells} if cells else {}),
        }
    )
