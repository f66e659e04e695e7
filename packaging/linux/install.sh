#!/bin/sh
# Installs pcadesk for this user alone: the program, its menu entry and the .pcadesk file type.
# With --uninstall, removes them again. Projects, settings and recovery copies are never touched.
set -eu

here=$(cd "$(dirname "$0")" && pwd -P)
data=${XDG_DATA_HOME:-$HOME/.local/share}
# Not $data/pcadesk, where the program keeps the user's unsaved work.
program=$HOME/.local/lib/pcadesk
link=$HOME/.local/bin/pcadesk
entry=$data/applications/pcadesk.desktop
type=$data/mime/packages/pcadesk.xml
icon=$data/icons/hicolor/scalable/apps/pcadesk.svg

copy_program() {
    # The earlier version goes only once the new one is whole. It may also be the one that is running this.
    rm -rf "$program.new"
    mkdir -p "$program.new"
    for part in pcadesk _internal share install.sh THIRD-PARTY-NOTICES.txt; do
        cp -RP "$here/$part" "$program.new/"
    done
    rm -rf "$program"
    mv "$program.new" "$program"
}

register() {
    mkdir -p "${link%/*}" "${entry%/*}" "${type%/*}" "${icon%/*}"
    cp "$program/share/pcadesk.xml" "$type"
    cp "$program/share/pcadesk.svg" "$icon"
    # A desktop entry undoes backslashes twice: once in the value, and once in the quoted argument.
    quoted=$(printf %s "$program/pcadesk" | sed 's/[\\"`$]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
    { grep -v '^Exec=' "$program/share/pcadesk.desktop"; printf 'Exec="%s" %%f\n' "$quoted"; } >"$entry"
    if [ -e "$link" ] && ! link_is_ours; then
        echo "$link belongs to another installation and stays. This one's command is $program/pcadesk."
    else
        ln -sf "$program/pcadesk" "$link"
    fi
}

link_is_ours() {
    [ "$(readlink "$link")" = "$program/pcadesk" ]
}

# refresh TOOL FOLDER. A system without the tool has no such index.
refresh() {
    if command -v "$1" >/dev/null && [ -d "$2" ]; then "$1" "$2"; fi
}

case "$*" in
"")
    copy_program
    register
    outcome="pcadesk is in the applications menu. To remove it, run: $program/install.sh --uninstall"
    ;;
--uninstall)
    if link_is_ours; then rm "$link"; fi
    rm -rf "$program" "$entry" "$type" "$icon"
    outcome="pcadesk is removed. Your projects and settings are kept."
    ;;
*)
    echo "Usage: $0 [--uninstall]" >&2
    exit 2
    ;;
esac
refresh update-mime-database "$data/mime"
refresh update-desktop-database "$data/applications"
touch -c "$data/icons/hicolor"
echo "$outcome"
