package typed;

import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.serde2.io.DateWritable;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.orc.OrcConf;
import org.apache.orc.TypeDescription;
import org.apache.orc.mapred.OrcList;
import org.apache.orc.mapred.OrcStruct;
import org.apache.orc.mapred.OrcValue;
import org.apache.orc.mapreduce.OrcInputFormat;
import org.apache.orc.mapreduce.OrcOutputFormat;

/** Sums ORC rows in the new API, and copies the sums in the old one. */
public final class OrcTotals {
  private static final String SALE = "struct<shop:string,price:decimal(9,2),sold:date>";
  private static final String TOTAL = "struct<shop:string,total:decimal(12,2),days:array<date>>";

  private OrcTotals() {}

  public static class ByShop extends Mapper<NullWritable, OrcStruct, Text, OrcValue> {
    @Override
    protected void map(NullWritable nothing, OrcStruct sale, Context context)
        throws IOException, InterruptedException {
      context.write((Text) sale.getFieldValue("shop"), new OrcValue(sale));
    }
  }

  public static class Sum extends Reducer<Text, OrcValue, NullWritable, OrcStruct> {
    @Override
    @SuppressWarnings({"unchecked", "rawtypes"})
    protected void reduce(Text shop, Iterable<OrcValue> sales, Context context)
        throws IOException, InterruptedException {
      OrcStruct total = (OrcStruct) OrcStruct.createValue(TypeDescription.fromString(TOTAL));
      OrcList<WritableComparable> days = (OrcList<WritableComparable>) total.getFieldValue("days");
      HiveDecimalWritable sum = new HiveDecimalWritable(0);
      for (OrcValue value : sales) {
        OrcStruct sale = (OrcStruct) value.value;
        sum.mutateAdd((HiveDecimalWritable) sale.getFieldValue("price"));
        days.add(new DateWritable((DateWritable) sale.getFieldValue("sold")));
      }
      days.sort(null);
      total.setFieldValue("shop", shop);
      total.setFieldValue("total", sum);
      context.write(NullWritable.get(), total);
    }
  }

  /** Arguments: the sales, the totals and their copy. */
  public static void main(String[] paths) throws Exception {
    Job job = Jobs.of(OrcInputFormat.class, paths[0], OrcOutputFormat.class, paths[1]);
    OrcConf.MAPRED_INPUT_SCHEMA.setString(job.getConfiguration(), SALE);
    OrcConf.MAPRED_SHUFFLE_VALUE_SCHEMA.setString(job.getConfiguration(), SALE);
    OrcConf.MAPRED_OUTPUT_SCHEMA.setString(job.getConfiguration(), TOTAL);
    job.setMapperClass(ByShop.class);
    job.setMapOutputKeyClass(Text.class);
    job.setMapOutputValueClass(OrcValue.class);
    job.setReducerClass(Sum.class);
    Jobs.run(job);

    JobConf copy = new JobConf(OrcTotals.class);
    OrcConf.MAPRED_OUTPUT_SCHEMA.setString(copy, TOTAL);
    copy.setInputFormat(org.apache.orc.mapred.OrcInputFormat.class);
    copy.setOutputFormat(org.apache.orc.mapred.OrcOutputFormat.class);
    copy.setNumReduceTasks(0);
    FileInputFormat.setInputPaths(copy, paths[1]);
    FileOutputFormat.setOutputPath(copy, new Path(paths[2]));
    JobClient.runJob(copy);
  }
}
