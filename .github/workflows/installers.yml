name: Installers

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 40
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm
      - run: npm ci
      - run: npm run installers
      - name: Track the sample with this system's binaries
        run: |
          node dist/cli/main.js sample --out "$RUNNER_TEMP/sample"
          node dist/cli/main.js track "$RUNNER_TEMP/sample/sample.mp4" --model motion --out "$RUNNER_TEMP/tracks.txt"
          test -s "$RUNNER_TEMP/tracks.txt"
      - uses: actions/upload-artifact@v4
        with:
          name: trackbench-${{ runner.os }}
          path: release/Trackbench-*
          if-no-files-found: error
