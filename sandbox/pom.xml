<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.twinbook</groupId>
    <artifactId>twinbook</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>twinbook-sandbox</artifactId>
  <description>Starts real local PostgreSQL, Kafka and Redis, for the up command and for tests.</description>

  <dependencies>
  </dependencies>
</project>
