<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.twinbook</groupId>
    <artifactId>twinbook</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>twinbook-ledger</artifactId>
  <description>Account and order rules; the writer, its log and its state.</description>

  <dependencies>
    <dependency>
      <groupId>dev.twinbook</groupId>
      <artifactId>twinbook-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.twinbook</groupId>
      <artifactId>twinbook-schemas</artifactId>
    </dependency>
    <dependency>
      <groupId>org.iban4j</groupId>
      <artifactId>iban4j</artifactId>
    </dependency>
    <dependency>
      <groupId>org.rocksdb</groupId>
      <artifactId>rocksdbjni</artifactId>
    </dependency>
    <dependency>
      <groupId>at.yawk.lz4</groupId>
      <artifactId>lz4-java</artifactId>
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
