#!/usr/bin/env bash
# Makes a virtual environment, unless a usable one is there: environment.sh PYTHON FOLDER
set -euo pipefail
python=$1 folder=$2

is_new_enough() { "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; }

if is_new_enough "$folder/bin/python" && [ -x "$folder/bin/pip" ]; then
  exit 0
fi
if ! is_new_enough "$python"; then
  found=$("$python" --version 2>&1) || found="not installed"
  echo "causal_widget needs Python 3.11 or later, and $python is $found." >&2
  echo "Name a newer one, as in: make demo PYTHON=python3.12" >&2
  exit 1
fi
# venv would keep the interpreter of an environment that an older Python has left here.
if [ -f "$folder/pyvenv.cfg" ]; then
  "$python" -m venv --clear "$folder"
else
  "$python" -m venv "$folder"
fi
