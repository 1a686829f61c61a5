"""Times every page, fragment, endpoint and command against Django's stock admin list. Run `./run bench`."""
