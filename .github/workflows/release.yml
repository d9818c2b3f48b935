name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  command:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest image gives the binary that runs on the most systems.
          - { name: linux-x86_64, runner: ubuntu-22.04 }
          - { name: linux-arm64, runner: ubuntu-22.04-arm }
          - { name: macos-arm64, runner: macos-latest }
          - { name: macos-x86_64, runner: macos-15-intel }
          - { name: windows-x86_64, runner: windows-latest, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      # A school's Windows may lack the Visual C++ libraries.
      RUSTFLAGS: ${{ matrix.flags }}
      ARCHIVE: gioco-${{ matrix.name }}
    steps:
      # The scripts are bundled as they are checked out.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - run: cargo install --locked --path . --root installed
      - name: Try it
        run: installed/bin/gioco prova scripts/esercizi scripts/compiti/prova_intermedia.gioco
      - name: Pack it
        run: |
          mkdir downloads
          cp LICENSE installed/bin
          cd installed/bin
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "../../downloads/$ARCHIVE.zip" gioco.exe LICENSE
          else
            tar czf "../../downloads/$ARCHIVE.tar.gz" gioco LICENSE
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: downloads

  page-and-extension:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown && rustup default stable
      - run: npm --prefix web ci && npm --prefix web run build
      - run: npm --prefix editors/vscode ci && npm --prefix editors/vscode run package
      - run: mkdir downloads && cp web/dist/gioco.html editors/vscode/gioco.vsix downloads
      - uses: actions/upload-artifact@v4
        with:
          name: page-and-extension
          path: downloads

  draft:
    needs: [command, page-and-extension]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: downloads
          merge-multiple: true
      - name: Make a draft of the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft --title "gioco $GITHUB_REF_NAME" --notes "" downloads/*
