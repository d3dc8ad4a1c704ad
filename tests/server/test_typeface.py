import re
from io import BytesIO

from django.templatetags.static import static
from fontTools.subset import parse_unicodes
from fontTools.ttLib import TTFont

from mathgames.server.typeface import PARTS


def test_each_face_in_the_styles_is_served_with_the_letters_that_it_claims(client):
    styles = client.get(static("css/site.css")).text
    faces = dict(re.findall(r'url\("\.\./(fonts/.+?)"\); unicode-range: (.+?);', styles))
    assert {name: parse_unicodes(letters) for name, letters in faces.items()} == {
        name: parse_unicodes(letters) for name, letters in PARTS.items()
    }
    latin, extended = (
        {chr(code) for code in TTFont(BytesIO(client.get(static(name)).content)).getBestCmap()}
        for name in PARTS
    )
    assert set("aßñœ€£×÷−’7") <= latin
    assert set("śŁğ") <= extended - latin
