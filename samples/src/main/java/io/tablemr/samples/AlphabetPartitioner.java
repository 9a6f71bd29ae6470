package io.tablemr.samples;

import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Partitioner;

/** Sends words from "q" on to the first reducer, and the others to the second. */
public class AlphabetPartitioner extends Partitioner<Text, IntWritable> {
  @Override
  public int getPartition(Text word, IntWritable count, int reducers) {
    return (word.charAt(0) >= 'q' ? 0 : 1) % reducers;
  }
}
