"""A laptop's own camera, which a file chooser does not offer."""

import streamlit as st

from pixies.workbench.text import inline

_KEY = "webcam"


def webcam_photo() -> dict[str, str] | None:
    """Gives the photo with an id, so that the browser sends it only once."""
    photo = st.session_state.get(_KEY)
    return {"id": photo.file_id, "jpeg": inline(photo.getvalue())} if photo else None


def offer_webcam() -> None:
    if st.toggle("Use this computer's camera"):
        st.camera_input("Hold the camera above the cards", key=_KEY, resolution="1080p")
