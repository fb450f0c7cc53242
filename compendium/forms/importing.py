from dataclasses import dataclass
from pathlib import PurePath
from typing import Self

from django import forms
from django.core import signing

from compendium.importing import Format, check_size
from rules.values import refuse

_FORMATS: dict[str, Format] = {".csv": "csv", ".tsv": "csv", ".xlsx": "xlsx", ".xlsm": "xlsx", ".json": "pack"}
_NOT_READ = {".xls", ".ods", ".numbers", ".pdf", ".doc", ".docx"}
_SALT = "compendium.import"


@dataclass(frozen=True)
class Source:
    data: bytes
    format: Format

    def sealed(self) -> str:
        """Return the file as a signed string.

        The preview page carries it, so that the server keeps nothing until the user agrees.
        """
        return signing.dumps([self.data.decode("latin-1"), self.format], salt=_SALT, compress=True)

    @classmethod
    def unsealed(cls, token: str) -> Self:
        try:
            text, format = signing.loads(token, salt=_SALT)
        except signing.BadSignature:
            refuse("stale_preview", "This preview is damaged. Paste the list or choose the file again.")
        return cls(text.encode("latin-1"), format)


class ImportForm(forms.Form):
    text = forms.CharField(
        label="Paste the Talents page",
        required=False,
        strip=False,
        widget=forms.Textarea({"class": "paste", "placeholder": "Iron Hide\nPassive\n+6 Soak.\n#Defense"}),
        help_text="Select the whole page, copy it and paste it here. Cells copied from a spreadsheet work too.",
    )
    file = forms.FileField(
        label="Or choose a file",
        required=False,
        widget=forms.FileInput({"accept": ",".join([*_FORMATS, ".txt"])}),
        help_text="CSV or xlsx with the columns Name, Type, Description, Tags and Requires; plain text; or a pack.",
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
        return Source(self.cleaned_data["text"].encode(), "text")
