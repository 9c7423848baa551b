name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  check:
    uses: ./.github/workflows/ci.yml

  publish:
    needs: check
    runs-on: ubuntu-latest
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: dist
          path: dist/
      - name: Check that the tag is the version
        run: test -f "dist/machikoro-${GITHUB_REF_NAME#v}.tar.gz"
      - name: Check that the page on PyPI has its addresses, as it cannot be edited later
        run: |
          unzip -p dist/*.whl '*.dist-info/METADATA' > metadata.txt
          for label in 'Repository|Source|Source Code' Documentation; do
            if ! grep -qiE "^Project-URL: ($label), https://" metadata.txt; then
              echo "::error::add $label to [project.urls] in pyproject.toml"
              exit 1
            fi
          done
      - uses: pypa/gh-action-pypi-publish@release/v1
