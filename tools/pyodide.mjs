// Run pytest inside Pyodide. `nox -s pyodide` copies this next to the npm package and calls:
//     node pyodide.mjs PACKAGES PROJECT [pytest's arguments]
import { loadPyodide } from "pyodide";

const [packages, project, ...args] = process.argv.slice(2);
const pyodide = await loadPyodide({ env: { PYTHONDONTWRITEBYTECODE: "1" } });
pyodide.mountNodeFS("/packages", packages);
pyodide.mountNodeFS("/project", project);
pyodide.globals.set("args", pyodide.toPy(args));
process.exitCode = pyodide.runPython(`
import os, sys

sys.path.insert(0, "/packages")
os.chdir("/project")
import pytest

print(f"Python {sys.version.split()[0]} on {sys.platform}")
int(pytest.main(args))
`);
