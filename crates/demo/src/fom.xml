<?xml version="1.0" encoding="UTF-8"?>
<objectModel xmlns="http://standards.ieee.org/IEEE1516-2025">
  <modelIdentification>
    <name>Orbits</name>
    <type>FOM</type>
    <description>Bodies that pull on each other in a plane. The gravitational constant is 1.</description>
  </modelIdentification>
  <objects>
    <objectClass>
      <name>HLAobjectRoot</name>
      <objectClass>
        <name>Body</name>
        <attribute>
          <name>State</name>
          <dataType>BodyState</dataType>
          <transportation>HLAreliable</transportation>
          <order>TimeStamp</order>
        </attribute>
      </objectClass>
    </objectClass>
  </objects>
  <interactions>
    <interactionClass>
      <name>HLAinteractionRoot</name>
      <interactionClass>
        <name>Boost</name>
        <transportation>HLAreliable</transportation>
        <order>Receive</order>
        <semantics>Makes a body 5% faster.</semantics>
        <parameter><name>Body</name><dataType>HLAASCIIstring</dataType></parameter>
      </interactionClass>
    </interactionClass>
  </interactions>
  <dataTypes>
    <fixedRecordDataTypes>
      <fixedRecordData>
        <name>BodyState</name>
        <encoding>HLAfixedRecord</encoding>
        <field><name>Mass</name><dataType>HLAfloat64BE</dataType></field>
        <field><name>X</name><dataType>HLAfloat64BE</dataType></field>
        <field><name>Y</name><dataType>HLAfloat64BE</dataType></field>
        <field><name>VelocityX</name><dataType>HLAfloat64BE</dataType></field>
        <field><name>VelocityY</name><dataType>HLAfloat64BE</dataType></field>
      </fixedRecordData>
    </fixedRecordDataTypes>
  </dataTypes>
</objectModel>
