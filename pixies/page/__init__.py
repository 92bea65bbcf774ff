"""The phone page. Screens, photos and taps travel by plain HTTP, since a phone's camera drops every connection."""
