<?xml version="1.0" encoding="UTF-8"?>
<!-- Only runs the linter, on these sources and the examples. The tests compile them. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>wshla</groupId>
  <artifactId>interop</artifactId>
  <version>0</version>
  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>
  <build>
    <directory>../../target/interop/maven</directory>
    <plugins>
      <plugin>
        <artifactId>maven-checkstyle-plugin</artifactId>
        <version>3.6.0</version>
        <configuration>
          <consoleOutput>true</consoleOutput>
          <configLocation>${project.basedir}/../../clients/java/checkstyle.xml</configLocation>
          <sourceDirectories>${project.basedir},${project.basedir}/../../examples</sourceDirectories>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
