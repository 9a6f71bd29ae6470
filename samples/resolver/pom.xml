<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.tablemr</groupId>
    <artifactId>tablemr-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>tablemr-sample-resolver</artifactId>
  <description>A resolver of the user's own, beside a job that knows nothing of it.</description>

  <dependencies>
    <dependency><groupId>io.tablemr</groupId><artifactId>tablemr-resolvers</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>org.apache.hadoop</groupId><artifactId>hadoop-client</artifactId><scope>provided</scope></dependency>
  </dependencies>

  <build>
    <finalName>resolver</finalName>
  </build>
</project>
