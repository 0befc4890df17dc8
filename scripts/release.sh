#!/usr/bin/env bash
# Builds the release archives and their checksums into dist/.
# Usage: scripts/release.sh [VERSION]    (the default is git's name for this commit)
set -euo pipefail
cd "$(dirname "$0")/.."

version=${1:-$(git describe --tags --always --dirty)}
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
rm -rf dist
mkdir dist
dist=$PWD/dist

for os in linux darwin windows; do
  for arch in amd64 arm64; do
    name=mook-$version-$os-$arch
    mkdir "$stage/$name"
    CGO_ENABLED=0 GOOS=$os GOARCH=$arch \
      go build -trimpath -ldflags "-s -w -X main.version=$version" -o "$stage/$name/" ./cmd/mook
    git ls-files -z README.md docs 'scripts/*.mook' | tar -cf - --null -T - | tar -xf - -C "$stage/$name"
    if [[ $os == windows ]]; then
      (cd "$stage" && zip -qr "$dist/$name.zip" "$name")
    else
      tar -czf "$dist/$name.tar.gz" -C "$stage" "$name"
    fi
  done
done

cd dist
shasum -a 256 mook-* > SHA256SUMS
ls
