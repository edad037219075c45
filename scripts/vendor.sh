#!/bin/sh
# Copies the browser libraries that package-lock.json pins, unmodified and with their licences, into static/vendor.
set -eu
cd "$(dirname "$0")/.."

# To use another icon of Lucide's, name it here and run `make vendor`.
icons="
arrow-down arrow-left arrow-right arrow-up ban book-open calendar chart-area chart-column chart-line
chart-no-axes-combined chart-pie chart-scatter check chevron-down chevron-left chevron-right chevron-up chevrons-left
chevrons-right circle-alert circle-check circle-user clock code columns-3 copy database download ellipsis eye eye-off
file file-braces file-spreadsheet file-text file-up folder folder-input folder-lock folder-open folder-plus funnel
gauge grid-3x3 group hash history house image info key-round layers link list list-tree loader-circle lock log-out menu
network palette pencil pilcrow plug plus printer redo-2 refresh-cw rotate-ccw save search search-x settings sheet shield
sigma sliders-horizontal sparkles square-function star table table-2 tag toggle-left trash-2 triangle-alert type
undo-2 upload user users x
"

npm ci --no-audit --no-fund --ignore-scripts
from=node_modules
to=static/vendor
rm -rf $to
mkdir -p $to/echarts $to/htmx $to/inter/files $to/lucide

# The "common" build is two thirds the size of the full one, and lacks only heat maps, which js/chart draws from squares.
echarts=$from/echarts
cp $echarts/LICENSE $echarts/NOTICE $echarts/licenses/LICENSE-d3 $echarts/dist/echarts.common.min.js $to/echarts/
cp $from/zrender/LICENSE $to/echarts/LICENSE-zrender

cp $from/htmx.org/LICENSE $from/htmx.org/dist/htmx.min.js $to/htmx/

inter=$from/@fontsource-variable/inter
cp $inter/LICENSE $inter/wght.css $to/inter/
cp $inter/files/*-wght-normal.woff2 $to/inter/files/

cp $from/lucide-static/LICENSE $to/lucide/
for icon in $icons; do
	cp "$from/lucide-static/icons/$icon.svg" $to/lucide/
done
