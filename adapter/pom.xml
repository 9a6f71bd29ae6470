<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.tablemr</groupId>
    <artifactId>tablemr-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>tablemr-adapter</artifactId>
  <description>The mapping file; giving a job tables where it asked for paths.</description>

  <dependencies>
    <dependency><groupId>io.tablemr</groupId><artifactId>tablemr-hooks</artifactId></dependency>
    <dependency><groupId>io.tablemr</groupId><artifactId>tablemr-resolvers</artifactId></dependency>
    <dependency><groupId>org.apache.hadoop</groupId><artifactId>hadoop-client</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>org.ow2.asm</groupId><artifactId>asm-tree</artifactId></dependency>
    <dependency><groupId>org.ow2.asm</groupId><artifactId>asm-analysis</artifactId></dependency>
  </dependencies>
</project>
