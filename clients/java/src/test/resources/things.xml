<?xml version="1.0" encoding="UTF-8"?>
<objectModel xmlns="http://standards.ieee.org/IEEE1516-2010">
  <objects>
    <objectClass>
      <name>HLAobjectRoot</name>
      <objectClass>
        <name>Thing</name>
        <attribute><name>Data</name><dataType>HLAopaqueData</dataType><order>TimeStamp</order></attribute>
      </objectClass>
    </objectClass>
  </objects>
  <interactions>
    <interactionClass>
      <name>HLAinteractionRoot</name>
      <interactionClass>
        <name>Note</name>
        <dimensions><dimension>Place</dimension></dimensions>
        <order>TimeStamp</order>
        <parameter><name>Text</name><dataType>HLAopaqueData</dataType></parameter>
      </interactionClass>
    </interactionClass>
  </interactions>
  <dimensions>
    <dimension><name>Place</name><dataType>HLAinteger32BE</dataType><upperBound>1000</upperBound></dimension>
  </dimensions>
  <switches>
    <conveyRegionDesignatorSets isEnabled="true"/>
  </switches>
</objectModel>
