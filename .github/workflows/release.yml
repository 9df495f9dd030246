# A version tag makes a draft release with the packages of all three systems.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  version:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - name: Check that the tag is the version in Cargo.toml
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml

  linux:
    needs: version
    runs-on: ubuntu-latest
    # The packages need the C library that they were built with, or a later one.
    container: rust:1-bookworm
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: ./scripts/package
      - uses: actions/upload-artifact@v5
        with:
          name: linux
          path: target/packages/*
          if-no-files-found: error

  installer:
    needs: version
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-latest, exe: .exe, installer: nsis/*.exe }
          - { os: macos-latest, exe: "", installer: dmg/*.dmg }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup update stable --no-self-update
      - run: npm ci && npm run build
      - name: Build what goes beside the studio
        env:
          EXE: ${{ matrix.exe }}
        run: |
          cargo build --locked --release -p filewright
          mkdir target/bundled
          cp "target/release/filewright$EXE" "target/bundled/filewright-$(rustc --print host-tuple)$EXE"
          node packaging/licences/main.js filewright filewright-studio >target/bundled/THIRD-PARTY-NOTICES
      - run: npx --yes @tauri-apps/cli@2.13.1 build --config packaging/tauri.release.json
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.os }}
          path: target/release/bundle/${{ matrix.installer }}
          if-no-files-found: error

  release:
    needs: [linux, installer]
    # The installers are untested, and must not hold the Linux packages back.
    if: ${{ !cancelled() && needs.linux.result == 'success' }}
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum -- * >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*
