#!/bin/sh
# Copies the browser libraries that package-lock.json pins, unmodified and with their licences, into static/vendor.
set -eu
cd "$(dirname "$0")/.."

# To use another icon of Lucide's, name it here and run `make vendor`.
icons="
activity archive-restore arrow-down arrow-down-up arrow-left arrow-right arrow-up arrow-up-down ban bell binary book-open
braces calendar calendar-clock chart-column check chevron-down chevron-left chevron-right chevron-up chevrons-left
chevrons-right chevrons-up-down circle-alert circle-check circle-user circle-x clock code columns-3 copy database
download ellipsis ellipsis-vertical external-link eye eye-off file file-braces file-chart-column file-plus
file-spreadsheet file-text file-up folder folder-input folder-lock folder-open folder-plus funnel globe grip-vertical
group hash history hourglass house info key-round layers link list list-filter list-tree loader-circle lock log-in log-out
menu minus panels-top-left pencil play plus printer redo-2 refresh-cw rotate-ccw rows-3 save search search-x settings
share-2 sheet shield sigma sliders-horizontal square-function star table table-2 tag target toggle-left trash-2
triangle-alert type undo-2 upload user user-plus users workflow x
"

npm ci --no-audit --no-fund --ignore-scripts
from=node_modules
to=static/vendor
rm -rf $to
mkdir -p $to/htmx $to/inter/files $to/lucide

cp $from/htmx.org/LICENSE $from/htmx.org/dist/htmx.min.js $to/htmx/

inter=$from/@fontsource-variable/inter
cp $inter/LICENSE $inter/wght.css $to/inter/
cp $inter/files/*-wght-normal.woff2 $to/inter/files/

cp $from/lucide-static/LICENSE $to/lucide/
for icon in $icons; do
	cp "$from/lucide-static/icons/$icon.svg" $to/lucide/
done
