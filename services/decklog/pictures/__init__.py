"""The table as a picture that can be read in a chat, at the width of a phone."""
