<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.limn.Limn</id>
  <name>Limn</name>
  <summary>Material and effect editor</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Limn is for technical artists and game programmers. Load a model, click an object to outline it, stack effects
      such as wireframe, fog and a scan wave, and tune them in panels while the picture follows.
    </p>
    <p>
      Effects are shader files that reload as they are edited. Unity's shaders and materials, for the built-in pipeline
      or URP, open as they are.
    </p>
    <p>Any value can be keyed. A look exports to a three.js, Godot or Unity game, and a shot to an image or a video.</p>
  </description>
  <launchable type="desktop-id">limn.desktop</launchable>
  <provides>
    <binary>limn</binary>
    <mediatype>application/x-limn-project</mediatype>
    <mediatype>application/x-limn-preset</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="@PROJECT_VERSION@" date="2026-12-25"/>
  </releases>
</component>
