<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.twinbook</groupId>
    <artifactId>twinbook</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>twinbook-replication</artifactId>
  <description>Carries the log to Kafka, Redis, SQL and other cities.</description>

  <dependencies>
    <dependency>
      <groupId>dev.twinbook</groupId>
      <artifactId>twinbook-ledger</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-streams</artifactId>
    </dependency>
    <dependency>
      <groupId>redis.clients</groupId>
      <artifactId>jedis</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.twinbook</groupId>
      <artifactId>twinbook-sandbox</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
