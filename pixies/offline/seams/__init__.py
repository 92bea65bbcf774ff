"""Modules that take the place of others in a browser. They reach its runtimes through the module `browser`."""

#: Each module here, and the one whose name it gets in a site.
REPLACES = {
    "opencv": "cv2",
    "inference": "vision.inference",
    "load": "vision.load",
    "cores": "vision.cores",
    "worker": "pixies.service.worker",
    "processes": "psutil",
}
