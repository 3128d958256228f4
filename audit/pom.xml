<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.twinbook</groupId>
    <artifactId>twinbook</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>twinbook-audit</artifactId>
  <description>Checks every copy against the log, and reports on the books.</description>

  <dependencies>
    <dependency>
      <groupId>dev.twinbook</groupId>
      <artifactId>twinbook-replication</artifactId>
    </dependency>
    <dependency>
      <groupId>de.siegmar</groupId>
      <artifactId>fastcsv</artifactId>
    </dependency>
    <dependency>
      <groupId>org.dhatim</groupId>
      <artifactId>fastexcel-reader</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml</groupId>
      <artifactId>aalto-xml</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-compress</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.luben</groupId>
      <artifactId>zstd-jni</artifactId>
    </dependency>
    <dependency>
      <groupId>commons-io</groupId>
      <artifactId>commons-io</artifactId>
    </dependency>
    <dependency>
      <groupId>org.dhatim</groupId>
      <artifactId>fastexcel</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.twinbook</groupId>
      <artifactId>twinbook-sandbox</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
