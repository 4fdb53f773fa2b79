#!/usr/bin/env bash
# Installs the versions of Python and its libraries that made this zip, so the grades are the same.
set -euo pipefail
cd "${AUTOGRADER:-/autograder}"

if ! python3 -m pip --version; then
    apt-get update
    apt-get install -y python3-pip
fi
python3 -m pip install --target tools uv
UV_PYTHON_INSTALL_DIR="$PWD/python" tools/bin/uv venv --python {{ python }} venv
tools/bin/uv pip install --python venv --no-cache --compile-bytecode -r source/requirements.txt
