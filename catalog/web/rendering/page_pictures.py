"""The picture of a PDF's page, whole or cropped, with boxes laid over it. parts/page_picture.html shows it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from catalog.models import Annotation, DocumentPage
from catalog.pdf.layout import Box

_PADDING = 1.5  # points between a box and its outline
_CROP_MARGINS = 14, 30  # points beside and above a table, in which a column or row that was missed still shows
_PIXELS_A_POINT = 1.0, 2.0  # the least at which small print can be read, and the most that looks sharp


@dataclass(slots=True)
class PagePicture:
    """Without the page's size, as for a scan, it is only the picture."""

    sha256: str
    number: int
    width: float = 0
    height: float = 0
    shown: Box | None = None  # if it is cropped
    words: str = ""
    _boxes: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, sha256: str, number: int) -> "PagePicture":
        size = DocumentPage.objects.filter(document=sha256, number=number).values_list("width", "height").first()
        return cls(sha256, number, *size if size and min(size) > 0 else ())

    @property
    def address(self) -> str:
        return reverse("pdf-picture", args=[self.sha256, self.number])

    def crop_to(self, box: Box) -> None:
        across, down = _CROP_MARGINS
        left, top = max(box[0] - across, 0), max(box[1] - down, 0)
        right, bottom = min(box[2] + across, self.width), min(box[3] + down, self.height)
        self.shown = (left, top, right, bottom) if right > left and bottom > top else None

    def mark(self, boxes: Iterable[Box], classes: str, anchor: str = "", link: str = "", title: str = "") -> None:
        """The first gets the `anchor`. A link is for the pointer only, since the page has the same one as text."""
        for box in boxes if self.width else ():
            values = {"class": classes, "id": anchor, "href": link, "title": title, "style": self._position(box)}
            attributes = format_html_join(" ", '{}="{}"', (pair for pair in values.items() if pair[1]))
            tag = '<a {} tabindex="-1" aria-hidden="true" data-moves></a>' if link else "<span {}></span>"
            self._boxes.append(format_html(tag, attributes))
            anchor = ""

    def mark_annotations(self, annotations: Iterable[Annotation]) -> None:
        """Those of other pages are passed over."""
        for annotation in annotations:
            if (annotation.place.get("document"), annotation.place.get("page")) == (self.sha256, self.number):
                self.mark(annotation.place.get("boxes", ()), "annotated", f"place-{annotation.pk}")

    @property
    def boxes(self) -> SafeString:
        return mark_safe("".join(self._boxes))

    @property
    def frame_style(self) -> str:
        if not self.width:
            return ""
        left, top, right, bottom = self.shown or (0, 0, self.width, self.height)
        least, most = (min((right - left) * scale, 2400) for scale in _PIXELS_A_POINT)
        return f"aspect-ratio:{right - left:.1f}/{bottom - top:.1f};min-width:{least:.0f}px;max-width:{most:.0f}px"

    @property
    def sheet_style(self) -> str:
        if not self.shown:
            return ""
        left, top, right, _ = self.shown
        scale = 100 / (right - left)  # margins in percent go by the width, downwards too
        return f"width:{self.width * scale:.3f}%;margin:{-top * scale:.3f}% 0 0 {-left * scale:.3f}%"

    def _position(self, box: Box) -> str:
        left, top, right, bottom = box
        across, down = 100 / self.width, 100 / self.height
        return (
            f"left:{(left - _PADDING) * across:.2f}%;top:{(top - _PADDING) * down:.2f}%;"
            f"width:{(right - left + 2 * _PADDING) * across:.2f}%;height:{(bottom - top + 2 * _PADDING) * down:.2f}%"
        )
