; Installs for the present user, and so needs no administrator. scripts/windows/package defines VERSION, STAGE, REMOVE
; and OUTPUT.
Target amd64-unicode
ManifestDPIAware true
Name "Limn"
OutFile "${OUTPUT}"
RequestExecutionLevel user
SetCompressor /SOLID lzma

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Limn"
!define APP_PATH_KEY "Software\Microsoft\Windows\CurrentVersion\App Paths\limn.exe"
InstallDir "$LOCALAPPDATA\Programs\Limn"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Limn"
VIAddVersionKey FileDescription "Limn's installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "The Limn contributors, under the MIT license"

!include MUI2.nsh
!define MUI_ICON limn.ico
!define MUI_UNICON limn.ico
!define MUI_FINISHPAGE_RUN "$INSTDIR\limn.exe"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro Associate SUFFIX TYPE DESCRIPTION
    WriteRegStr HKCU "Software\Classes\${SUFFIX}" "" "${TYPE}"
    WriteRegStr HKCU "Software\Classes\${TYPE}" "" "${DESCRIPTION}"
    WriteRegStr HKCU "Software\Classes\${TYPE}\DefaultIcon" "" "$INSTDIR\limn.exe,0"
    WriteRegStr HKCU "Software\Classes\${TYPE}\shell\open\command" "" '"$INSTDIR\limn.exe" "%1"'
!macroend

!macro Dissociate SUFFIX TYPE
    DeleteRegKey HKCU "Software\Classes\${TYPE}"
    ReadRegStr $0 HKCU "Software\Classes\${SUFFIX}" ""
    ${If} $0 == "${TYPE}"
        DeleteRegKey HKCU "Software\Classes\${SUFFIX}"
    ${EndIf}
!macroend

; Tells Explorer that the file types have changed.
!macro RefreshExplorer
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
    SetOutPath "$INSTDIR"
    File /r "${STAGE}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    SetOutPath "$DOCUMENTS" ; where the shortcut starts, and so where the first file dialog opens
    CreateShortcut "$SMPROGRAMS\Limn.lnk" "$INSTDIR\limn.exe"

    !insertmacro Associate .limn Limn.Project "Limn project"
    !insertmacro Associate .limnpreset Limn.Preset "Limn preset"
    ; Models and shaders keep their programs, and get Limn under Open with.
    WriteRegStr HKCU "Software\Classes\Applications\limn.exe\shell\open\command" "" '"$INSTDIR\limn.exe" "%1"'
    !macro Offer SUFFIX
        WriteRegStr HKCU "Software\Classes\Applications\limn.exe\SupportedTypes" "${SUFFIX}" ""
    !macroend
    !insertmacro Offer .glb
    !insertmacro Offer .gltf
    !insertmacro Offer .fbx
    !insertmacro Offer .obj
    !insertmacro Offer .glsl
    !insertmacro Offer .shadergraph
    !insertmacro Offer .gdshader
    WriteRegStr HKCU "${APP_PATH_KEY}" "" "$INSTDIR\limn.exe"
    !insertmacro RefreshExplorer

    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "Limn"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\limn.exe"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

; The user's presets and settings stay.
Section Uninstall
    !include "${REMOVE}"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Limn.lnk"
    !insertmacro Dissociate .limn Limn.Project
    !insertmacro Dissociate .limnpreset Limn.Preset
    DeleteRegKey HKCU "Software\Classes\Applications\limn.exe"
    DeleteRegKey HKCU "${APP_PATH_KEY}"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
    !insertmacro RefreshExplorer
SectionEnd
