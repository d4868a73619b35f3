import django.db.models.deletion
import ledger.fields
from django.db import migrations, models

import ledger.triggers


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='Chain',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('length', models.BigIntegerField(default=0)),
                ('head', models.CharField(default='0000000000000000000000000000000000000000000000000000000000000000', max_length=64)),
                ('ids_issued', models.BigIntegerField(default=0)),
            ],
            options={'verbose_name': 'chain', 'verbose_name_plural': 'chains'},
        ),
        migrations.CreateModel(
            name='Entry',
            fields=[
                ('id', ledger.fields.IssuedId(primary_key=True, serialize=False)),
                ('position', models.BigIntegerField()),
                ('at', models.DateTimeField()),
                ('actor_kind', models.CharField(choices=[('person', 'Person'), ('agent', 'Agent'), ('machine', 'Machine')], max_length=10)),
                ('actor_name', models.TextField()),
                ('action', models.CharField(max_length=30)),
                ('why', models.TextField(blank=True)),
                ('payload', models.TextField()),
                ('hash', models.CharField(max_length=64)),
                ('chain', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='entries', to='ledger.chain')),
                ('undoes', models.ForeignKey(blank=True, db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='undos', to='ledger.entry')),
            ],
            options={
                'verbose_name': 'entry',
                'verbose_name_plural': 'entries',
                'indexes': [models.Index(fields=['chain', 'actor_kind', 'position'], name='entries_by_kind_of_actor')],
                'constraints': [models.UniqueConstraint(fields=('chain', 'position'), name='one_entry_per_position'), models.UniqueConstraint(condition=models.Q(('undoes__isnull', False)), fields=('undoes',), name='undone_once')],
            },
        ),
        migrations.RunPython(ledger.triggers.install),
    ]
