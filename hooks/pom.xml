<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.tablemr</groupId>
    <artifactId>tablemr-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>tablemr-hooks</artifactId>
  <description>The few places where Hadoop's own classes call tablemr, woven in at build time.</description>

  <dependencies>
    <dependency><groupId>io.tablemr</groupId><artifactId>tablemr-base</artifactId></dependency>
    <dependency><groupId>org.apache.hadoop</groupId><artifactId>hadoop-client</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>org.apache.hadoop</groupId><artifactId>hadoop-streaming</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>org.ow2.asm</groupId><artifactId>asm-tree</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>io.airlift</groupId><artifactId>aircompressor</artifactId></dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>weave</id>
            <phase>compile</phase>
            <goals><goal>java</goal></goals>
            <configuration>
              <mainClass>io.tablemr.hooks.weaver.Weaver</mainClass>
              <classpathScope>compile</classpathScope>
              <arguments><argument>${project.build.outputDirectory}</argument></arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
