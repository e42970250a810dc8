<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-limn-project">
    <comment>Limn project</comment>
    <sub-class-of type="application/json"/>
    <icon name="limn"/>
    <glob pattern="*.limn"/>
  </mime-type>
  <mime-type type="application/x-limn-preset">
    <comment>Limn preset</comment>
    <sub-class-of type="application/json"/>
    <icon name="limn"/>
    <glob pattern="*.limnpreset"/>
  </mime-type>
</mime-info>
