"""The Streamlit page. Its one component shows screens, and sends photos and taps, by routes of the same app.

A phone's websocket is down whenever its camera was open, so nothing that matters rides on it.
"""
