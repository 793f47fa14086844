<?xml version="1.0" encoding="UTF-8"?>
<objectModel xmlns="http://standards.ieee.org/IEEE1516-2025">
  <objects>
    <objectClass name="HLAobjectRoot">
      <objectClass name="Bird">
        <attribute name="Position" dataType="Vector" order="TimeStamp"/>
        <attribute name="Speed" dataType="HLAfloat32BE" order="TimeStamp"/>
        <attribute name="Age" dataType="HLAinteger16LE"/>
        <attribute name="Flies" dataType="HLAboolean"/>
        <attribute name="Grid" dataType="Grid"/>
        <attribute name="State" dataType="State"/>
        <attribute name="Song" dataType="Doubles"/>
        <attribute name="Route" dataType="Route"/>
        <attribute name="Ring" dataType="Ring"/>
        <attribute name="Photo" dataType="HLAopaqueData"/>
      </objectClass>
    </objectClass>
  </objects>
  <interactions>
    <interactionClass name="HLAinteractionRoot">
      <interactionClass name="Call"><parameter name="Song" dataType="Doubles"/></interactionClass>
    </interactionClass>
  </interactions>
  <dataTypes>
    <enumeratedDataTypes>
      <enumeratedData name="Mood" representation="HLAoctet">
        <enumerator name="Calm" value="1"/><enumerator name="Alarmed" value="2"/>
      </enumeratedData>
    </enumeratedDataTypes>
    <arrayDataTypes>
      <arrayData name="Grid" dataType="HLAinteger32BE" cardinality="2, 3" encoding="HLAfixedArray"/>
      <arrayData name="Doubles" dataType="HLAfloat64BE" cardinality="Dynamic" encoding="HLAvariableArray"/>
      <arrayData name="Route" dataType="Vector" cardinality="Dynamic" encoding="HLAvariableArray"/>
    </arrayDataTypes>
    <fixedRecordDataTypes>
      <fixedRecordData name="Vector">
        <field name="X" dataType="HLAfloat64BE"/><field name="Y" dataType="HLAfloat64BE"/>
        <field name="Z" dataType="HLAfloat64BE"/>
      </fixedRecordData>
      <fixedRecordData name="State">
        <field name="Mood" dataType="Mood"/><field name="Nest" dataType="Vector"/><field name="Grid" dataType="Grid"/>
      </fixedRecordData>
      <fixedRecordData name="Ring">
        <field name="Place" dataType="HLAunicodeString"/><field name="Number" dataType="HLAinteger64BE"/>
      </fixedRecordData>
    </fixedRecordDataTypes>
  </dataTypes>
</objectModel>
