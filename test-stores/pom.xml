<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.tablemr</groupId>
    <artifactId>tablemr-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>tablemr-test-stores</artifactId>
  <description>Throwaway databases for tests and benchmarks. Its user supplies the JDBC drivers.</description>
</project>
