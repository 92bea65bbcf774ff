"""One Streamlit script for each screen."""
