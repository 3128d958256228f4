<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.twinbook</groupId>
    <artifactId>twinbook</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>twinbook-admin</artifactId>
  <description>The admin port and the web console.</description>

  <dependencies>
    <dependency>
      <groupId>dev.twinbook</groupId>
      <artifactId>twinbook-gateway</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.twinbook</groupId>
      <artifactId>twinbook-audit</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.twinbook</groupId>
      <artifactId>twinbook-finance</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.twinbook</groupId>
      <artifactId>twinbook-risk</artifactId>
    </dependency>
    <dependency>
      <groupId>org.yaml</groupId>
      <artifactId>snakeyaml</artifactId>
    </dependency>
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>lit-html</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>uplot</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.twinbook</groupId>
      <artifactId>twinbook-sandbox</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.twinbook</groupId>
      <artifactId>twinbook-sandbox</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
