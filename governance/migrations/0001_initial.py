import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('graph', '0001_initial'),
        ('ledger', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Ruling',
            fields=[
                ('id', models.BigIntegerField(primary_key=True, serialize=False)),
                ('accepted', models.BooleanField()),
                ('until', models.DateTimeField(blank=True, help_text='An overruled value stays as history until then.', null=True)),
                ('base', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='graph.base')),
                ('claim', models.ForeignKey(db_constraint=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='graph.claim')),
                ('entry', models.ForeignKey(db_constraint=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='ledger.entry')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='StaleSlot',
            fields=[
                ('id', models.BigIntegerField(primary_key=True, serialize=False)),
                ('reread', models.BooleanField(default=False, help_text='Its claims are first read again under the new set-up.')),
                ('base', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='graph.base')),
                ('predicate', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='graph.predicate')),
                ('subject', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='graph.entity')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Card',
            fields=[
                ('id', models.BigIntegerField(primary_key=True, serialize=False)),
                ('kind', models.CharField(choices=[('claim', 'Claim'), ('conflict', 'Conflict'), ('cardinality', 'Cardinality')], max_length=12)),
                ('value_key', models.CharField(blank=True, help_text='Empty when it is about the whole slot.', max_length=32)),
                ('ends', models.BooleanField(default=False)),
                ('reason', models.CharField(blank=True, max_length=20)),
                ('rank', models.SmallIntegerField(help_text='Lower ranks are shown first.')),
                ('open', models.BooleanField(default=True)),
                ('opened_at', models.DateTimeField()),
                ('answer', models.ForeignKey(blank=True, db_constraint=False, db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='ledger.entry')),
                ('base', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='graph.base')),
                ('predicate', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='graph.predicate')),
                ('subject', models.ForeignKey(blank=True, db_constraint=False, db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='graph.entity')),
            ],
            options={
                'indexes': [models.Index(condition=models.Q(('open', True)), fields=['base', 'rank', 'id'], name='open_cards')],
                'constraints': [models.UniqueConstraint(fields=('subject', 'predicate', 'value_key', 'kind', 'ends'), name='one_card'), models.UniqueConstraint(condition=models.Q(('subject', None)), fields=('predicate',), name='one_cardinality_card')],
            },
        ),
    ]
