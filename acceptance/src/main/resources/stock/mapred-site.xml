<?xml version="1.0"?>
<!-- Saves waiting and keeps runs apart. Nothing here changes a result. -->
<configuration>
  <property><name>mapreduce.client.completion.pollinterval</name><value>10</value></property>
  <property><name>mapreduce.client.progressmonitor.pollinterval</name><value>10</value></property>
  <property><name>mapreduce.task.io.sort.mb</name><value>8</value></property>
  <property><name>mapreduce.jobtracker.staging.root.dir</name><value>${java.io.tmpdir}/staging</value></property>
  <property><name>hadoop.tmp.dir</name><value>${java.io.tmpdir}/hadoop</value></property>
</configuration>
