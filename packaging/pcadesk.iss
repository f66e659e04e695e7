; The Windows installer, for Inno Setup 6. build.py passes the version and the name of the output.

[Setup]
AppId=pcadesk
AppName=pcadesk
AppVersion={#Version}
DefaultDirName={autopf}\pcadesk
DisableProgramGroupPage=yes
PrivilegesRequired=lowest
PrivilegesRequiredOverridesAllowed=dialog
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
ChangesAssociations=yes
SetupIconFile=..\build\bundle\pcadesk.ico
UninstallDisplayIcon={app}\pcadeskw.exe
SolidCompression=yes
WizardStyle=modern

[InstallDelete]
; An earlier version's libraries must not mix with these.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "..\dist\pcadesk\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\pcadesk"; Filename: "{app}\pcadeskw.exe"

[Registry]
Root: HKA; Subkey: "Software\Classes\.pcadesk"; ValueType: string; ValueData: "pcadesk.project"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\pcadesk.project"; ValueType: string; ValueData: "pcadesk project"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\pcadesk.project\DefaultIcon"; ValueType: string; ValueData: "{app}\pcadeskw.exe,0"
Root: HKA; Subkey: "Software\Classes\pcadesk.project\shell\open\command"; ValueType: string; ValueData: """{app}\pcadeskw.exe"" ""%1"""

[Run]
Filename: "{app}\pcadeskw.exe"; Description: "Open pcadesk"; Flags: postinstall nowait skipifsilent
