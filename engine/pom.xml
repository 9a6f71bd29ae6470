<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.tablemr</groupId>
    <artifactId>tablemr-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>tablemr-engine</artifactId>
  <description>Runs a Hadoop job fast on one machine: job class loading, task slots, shuffle.</description>

  <dependencies>
    <dependency><groupId>io.tablemr</groupId><artifactId>tablemr-hooks</artifactId></dependency>
    <dependency><groupId>org.apache.hadoop</groupId><artifactId>hadoop-client</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>org.ow2.asm</groupId><artifactId>asm</artifactId></dependency>
    <dependency><groupId>org.ow2.asm</groupId><artifactId>asm-tree</artifactId></dependency>
  </dependencies>
</project>
