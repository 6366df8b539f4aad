"""Uploaded pictures. Only the pixels are kept, encoded afresh, so nothing else in the file is ever served."""

import hashlib
import re
from datetime import timedelta
from io import BytesIO

from django.utils import timezone

from recommender.errors import InvalidInput
from recommender.models import Item

from ..models import Picture

LARGEST_FILE = 10 * 2**20
MOST_PIXELS = 50_000_000
LONGEST_SIDE = 1200
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
UNUSED_FOR = timedelta(days=1)  # before it is dropped: a form may still be open
ADDRESS = re.compile(r"/pictures/([0-9a-f]{64})\.webp")


def save(data: bytes) -> str:
    """Returns the picture's path on this site."""
    if len(data) > LARGEST_FILE:
        raise InvalidInput(f"A picture may have at most {LARGEST_FILE // 2**20} MB.")
    encoded = _encoded(data)
    name = hashlib.sha256(encoded).hexdigest()
    Picture(name=name, data=encoded).save()
    _drop_unused()
    return f"/pictures/{name}.webp"


def _encoded(data: bytes) -> bytes:
    from PIL import Image, ImageOps

    too_large = InvalidInput(f"A picture may have at most {MOST_PIXELS // 10**6} million pixels.")
    output = BytesIO()
    try:
        with Image.open(BytesIO(data), formats=FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise too_large
            image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            ImageOps.exif_transpose(image).convert("RGBA").save(output, "WEBP", quality=85, exif=b"", xmp=b"")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise InvalidInput("This is not a whole JPEG, PNG, WebP or GIF picture.") from None
    return output.getvalue()


def _drop_unused() -> None:
    addresses = Item.objects.filter(image_url__contains="/pictures/").values_list("image_url", flat=True)
    used = {name for address in addresses for name in ADDRESS.findall(address)}
    old = Picture.objects.filter(uploaded_at__lt=timezone.now() - UNUSED_FOR)
    old.filter(name__in=list(set(old.values_list("name", flat=True)) - used)[:500]).delete()
