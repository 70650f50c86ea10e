"""Where the frozen program starts, and so does each process that it starts."""

import ctypes
import os
import sys
from collections.abc import MutableMapping, Sequence
from pathlib import Path

CERTIFICATE_FILES = (
    "/etc/ssl/certs/ca-certificates.crt",  # Debian, Ubuntu, Arch
    "/etc/pki/tls/certs/ca-bundle.crt",  # Fedora, Red Hat
    "/etc/ssl/ca-bundle.pem",  # SUSE
    "/etc/ssl/cert.pem",  # macOS
)


def keep_our_libraries_to_ourselves(environment: MutableMapping[str, str]) -> None:
    """A browser or PDF viewer that we start on Linux could crash on the libraries that we bring."""
    if original := environment.pop("LD_LIBRARY_PATH_ORIG", None):
        environment["LD_LIBRARY_PATH"] = original
    else:
        environment.pop("LD_LIBRARY_PATH", None)
    # Our own children do need them. This has PyInstaller's launcher set each one up afresh.
    environment["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


def trust_system_certificates(
    environment: MutableMapping[str, str], files: Sequence[str] = CERTIFICATE_FILES
) -> None:
    """Our OpenSSL would look for them only where the machine that built it keeps them."""
    if found := next((name for name in files if Path(name).is_file()), None):
        environment.setdefault("SSL_CERT_FILE", found)


if __name__ == "__main__":
    from healthread.processes.serving import CHILD_FLAG, serve

    if sys.argv[1:] == [CHILD_FLAG]:  # It inherits the settings below.
        serve()
    if sys.platform == "linux":
        keep_our_libraries_to_ourselves(os.environ)
        # PyInstaller's subclass hides the name of a missing library, which the user must be told.
        ctypes.CDLL = ctypes.CDLL.__base__
    trust_system_certificates(os.environ)

    from healthread.cli.main import main

    sys.exit(main())
