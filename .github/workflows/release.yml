name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  UV_PYTHON: "3.13"
  UV_LOCKED: "1"

defaults:
  run:
    shell: bash

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        # A Linux bundle runs on systems no older than the one that built it.
        os: [ubuntu-22.04, windows-2022, macos-14]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - name: Install Qt's libraries and the smoke test's tools
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends \
            libdbus-1-3 libegl1 libfontconfig1 libgl1 libglib2.0-0 libxkbcommon0 libxkbcommon-x11-0 \
            libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 \
            desktop-file-utils imagemagick libglib2.0-bin openbox poppler-utils shared-mime-info xauth xdotool xvfb
      - name: Build
        run: uv run --group bundle packaging/build.py
      - name: Smoke test
        if: runner.os == 'Linux'
        run: xvfb-run -a -s "-screen 0 1366x768x24" uv run packaging/smoke.py
      - name: Check the wheel, and build it
        if: runner.os == 'Linux'
        run: |
          uv run packaging/check_wheel.py
          uv build
      - name: Write a report with the bundle
        if: runner.os != 'Linux'
        env:
          PROGRAM: ${{ runner.os == 'macOS' && 'dist/pcadesk.app/Contents/MacOS/pcadesk' || 'dist/pcadesk/pcadesk.exe' }}
        run: |
          "$PROGRAM" analyze --example regions --pdf report.pdf --docx report.docx --xlsx report.xlsx
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist/pcadesk-*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: bundle
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum pcadesk-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes pcadesk-* SHA256SUMS
