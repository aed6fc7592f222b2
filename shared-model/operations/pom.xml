<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.autoair</groupId>
    <artifactId>autoair</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>operations</artifactId>
  <description>The table of operations, and the Dispatcher that every call passes through.</description>

  <dependencies>
    <dependency>
      <groupId>io.autoair</groupId>
      <artifactId>dagspec</artifactId>
    </dependency>
    <dependency>
      <groupId>io.autoair</groupId>
      <artifactId>test-support</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
